"""The tables that the server keeps, and the routes behind the Score, Table and dice screens."""
