"""The rules of Gem Getter Galactic. Nothing here knows of files, paper or pictures."""
