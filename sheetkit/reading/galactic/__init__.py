"""A sheet in a photo: its markers, its code, the flat page, then its marks."""
