# Getting into an area, and keeping a string out of it.

# The monkey jump, under a wall on the third line.
loadsgf break-in/monkey-jump.sgf
1 break_in D2 G1 H1 J1 G2 H2 J2
#? [1 G1]
2 block_off D2 G1 H1 J1 G2 H2 J2
#? [1 (E2|F2|G2|D1|E1|F1|G1|H1)]

# A stone on the second line stops it.
loadsgf break-in/no-monkey-jump.sgf
3 break_in D2 G1 H1 J1
#? [0]

# A gap in a wall lets in one stone, and no more.
loadsgf break-in/gap.sgf
4 break_in D5 E5
#? [1 E5]
5 block_off D5 E5
#? [1 E5]
6 break_in D5 H4 H5 H6
#? [0]

# A stone of the wall is in atari.
loadsgf break-in/weak-wall.sgf
7 break_in D5 F5
#? [1 F5]
8 block_off D5 F5
#? [1 F5]

# A sealed territory.
loadsgf break-in/sealed.sgf
9 break_in D5 F4 F5 F6
#? [0]

# From the classic player's games against itself, model-labelled by searches 25 times as long.
loadsgf break-in/game-1.sgf
10 break_in D6 A5
#? [0]
loadsgf break-in/game-2.sgf
11 break_in G5 G9
#? [1 .*]
loadsgf break-in/game-3.sgf
12 break_in H5 H9
#? [0]
loadsgf break-in/game-4.sgf
13 break_in E4 F1
#? [1 .*]
loadsgf break-in/game-5.sgf
14 break_in A7 C9
#? [0]
