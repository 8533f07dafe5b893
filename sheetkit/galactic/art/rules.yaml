# The rules of Gem Getter Galactic, as the aid and the rulebook print them. A blank line parts paragraphs, and
# one that starts with # is a heading. A gap such as {gold} or {boulders} takes the layout's word for that.
# After a change, run `python -m testkit.printed_words`, and translate what is new.

idea: >
  # The idea

  You each dig your own mine. Every round, two dice offer shapes. You draw one of them into your mine, and
  collect the treasure under it. After {rounds} rounds, the most points win.

  # What you need

set_up: >
  Everyone takes a Dig Sheet and a pen. Share the Roll Sheet that your sheets name, a blue die and a white
  one. Play {rounds} rounds. There are no turns: everyone plays at once.

round: >
  # 1. Roll

  One player rolls both dice for everyone, and puts them on the Roll Sheet. Write both numbers in your Round
  Tracker.

  # 2. Dig

  Pick one die and mark its pattern in your mine, turned or flipped as you like. With “or”, take one option;
  with “both” or “all”, place every piece.

  The first piece of the game covers a cell with an arrow. Every later piece shares an edge with a filled
  cell. Stay inside the mine, and off filled cells and {boulders}.

  You must dig if you can. Only if no pattern of either die fits, dig a single cell or pass.

  # 3. Collect

  Once all pieces of the pattern are down, collect the elements under them: for each, outline the next circle
  of its track, from the left. A full track takes no more.

# These three follow it where a sheet has such things.
full_lines: >
  A row or column is full when all its cells are filled, {boulders} aside. Cross off any bonus at its end, and
  collect it.

surrounding: >
  {boulders} are surrounded when every cell around them is filled, the diagonal ones too. Cross off any bonus
  that your sheet lists for one, and collect it.

bonus_digs: >
  Some circles earn a bonus dig. Place its pieces in the same round, one at a time and in any order, by the
  usual rules. Each collects at once. Only a piece that does not fit is lost.

end: >
  # The end

  After round {rounds}, score each element by its own rule, and add up the points. An empty track scores 0.
  The highest total wins, and a tie is shared.

aid_photo: >
  To have it scored, photograph the whole sheet. New to the game? sheetkit also prints a rulebook, with
  pictures.

rulebook_photo: >
  # Or let a photo count

  Lay the sheet flat, and photograph all of it, with its black squares. Send the photo from the Score screen
  of sheetkit's web app, or give it to “sheetkit scan”. You get the points, and every dig is checked.

# How a track scores, by what multiplies it.
times_none: >
  Score the number over your last circle.

times_choice: >
  With your first, circle one of these for good: {choices}. Multiply the number over your last circle by how
  many of that you have.

times_gem_types: >
  Multiply the number over your last circle by the kinds of gem that you have 2 or more of: {gems}.

times_fuel_sets: >
  Multiply the number over your last circle by your sets of the three fuels: {lithium}, {explodium} and
  {uranium}, spent or not.

times_metal_sets: >
  Multiply the number over your last circle by your sets of the three metals: {rhodium}, {titanium} and
  {platinum}.

times_lines: >
  Multiply the number over your last circle by your full rows plus your full columns.

times_boulders: >
  Multiply the number over your last circle by the {boulders} that you have surrounded.

times_element: >
  Multiply the number over your last circle by your number of {name}.

# The elements that have a rule of their own. Rhodium stands for the three metals.
rhodium: >
  They score together, in sets of one of each: two sets score the number over the second circle, and so on.

getterite: >
  For each, write either of this round's dice in the next box, even the one you left. Score by how many
  different numbers you have.

lithium: >
  A fuel, which scores no points. A circle with a pattern over it earns that bonus dig.

explodium: >
  A fuel. Each one explodes: place its pattern as a bonus dig, with Xs. Those cells count as filled, but their
  elements are lost. {explodium} survives, and explodes in turn. Bonuses still pay.

uranium: >
  A fuel. Tick a box to spend one: start any one piece at an arrow, away from your digs. Or, if you had it
  before the roll, dig any pattern of the Roll Sheet instead of the dice.

gold_shop: >
  With your 5th, you may at once circle one gift, and collect it: {shop}.

# The rulebook's labels on a Dig Sheet.
label_mine: >
  Your mine. The pictures in its cells are the elements that you dig for.

label_arrows: >
  The arrows show the cells where you may start.

label_bonus: >
  The bonus for filling a row or column.

label_boulders: >
  {boulders} cannot be dug. Surround one for the bonus listed here.

label_fuel: >
  Fuel: elements that help you dig.

label_rounds: >
  The Round Tracker, for the dice of each round.

label_tracks: >
  The tracks: a circle for each element that you collect.

label_total: >
  Your total: the sum of the boxes at the end of each track.

# The rulebook's example game.
first_round: >
  # A first round

  The dice show blue {blue} and white {white}. On the Roll Sheet, that offers these shapes:

later_round: >
  Round {number} of the same game. What is new is in a thick outline.

dug_blue: >
  You dig the blue die's pattern.

dug_white: >
  You dig the white die's pattern.

dug_single: >
  No pattern fits, so you dig a single cell.

dug_explodium: >
  {explodium} explodes: mark its shape with Xs. Other elements there are lost.

dug_bonus: >
  {element} has earned this bonus dig, marked {mark}.

paid_row: >
  A full row pays its bonus.

paid_column: >
  A full column pays its bonus.

paid_boulder: >
  Surrounding one of the {boulders} pays its bonus.

solutions: >
  The best games that we know: can you beat them? Each round has its colour, and its line shows the die that
  was dug and what was collected. Bonus digs have a letter, and their round beside it.
