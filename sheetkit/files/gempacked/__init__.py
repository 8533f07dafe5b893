"""GemPacked's layouts, records and tables."""
