"""The web app: a thin shell over `sheetkit.api`, with the tables that it keeps."""
