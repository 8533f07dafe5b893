"""The public functions, each beside its work. The shells call these."""
