# Check getterite.1: Getterite box 1 is covered, or hidden by glare. Take the photo again, or correct the record.
game: galactic
sheet: SKAQB7MSWNPQAAVKBDYXEAKNH66DZAWO3OL6SPCDVRTLCWKP5Z5PGVPDFU6PZLILGWCRVMTW7IXCBBDJM74Z3QA66JUB4QOVKJMWKHCRKROFC5K6LWK2QOYKSG2OBN4FJKETKETKESQSRDJESVCJIRRDCLUMYS7CFM6EXSTDLUIXDBX2IG3ZA3ZHDNOQ3THCLRC7AG7SDBEWJESJEUXEKIUJEAMEUFV4
name: Ben

# 1-9 a round; L R T P a bonus dig; X an explosion; . dug; - not dug
# A B C D E F G H I J
marks: |
  - - 6 6 - - 7 - - -  | 1
  - - - 6 - 7 7 7 - -  | 2
  - - - 6 - 7 - - - -  | 3
  8 5 - 6 L 4 - 9 - -  | 4
  5 5 5 - - 4 4 9 9 9  | 5
  L 5 X X 4 4 - - - 9  | 6
  L 2 2 2 2 2 - - - -  | 7
  - 8 - 1 1 X X - - -  | 8
  - 1 1 1 8 - - 8 - -  | 9
  - - - 3 3 3 3 3 - -  | 10

rolls: [[2, 5], [1, 3], [1, 4], [4, 4], [6, 4], [2, 1], [4, 1], [4, 4], [5, 1]]  # blue, white; null where not known
tracks:  # circles outlined
  rhodium: 4
  titanium: 4
  platinum: 1
  gold: 5
  diamond: 5
  stellarite: 2
  space_pearl: 1
  nebulite: 1
  crescentite: 2
  linearite: 2
  boulderite: 2
  lithium: 4
  explodium: 2
  uranium: 2
getterite: [2, 3, 5]
pearl_choice: diamond
gold_purchase: diamond
uranium_used: 0
accepted: false

# Read from a photo, so any character may be misread, and a doubt accuses nobody.
# For each doubt, look at the paper. Correct the record, or say yes here if it is right.
checked:
  getterite.1: no
read_as: {"getterite.1": "2"}
# photo ba69a35d3dde, reading 1c595d8fdc24: by these, a later scan knows this record
