"""`python -m sheetkit`."""

from sheetkit.cli import main

if __name__ == "__main__":
    main()
