"""GemPacked cards in a photo: markers, then the table they lie on, the cards, and what is left over."""
