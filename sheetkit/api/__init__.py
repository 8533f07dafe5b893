"""The public functions, which `sheetkit` re-exports lazily."""
