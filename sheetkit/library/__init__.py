"""The shell that programs call, through `sheetkit`. It speaks as the command line does."""
