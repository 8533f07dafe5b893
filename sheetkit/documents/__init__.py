"""Files that people type or keep: YAML with line numbers, layouts, class lists and safe writing."""
