"""From a layout's design and a seed to Roll Sheets and fair Dig Sheets."""
