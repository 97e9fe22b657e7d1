# Joining and cutting two strings.

# A bamboo joint and a tiger's mouth hold; a diagonal in a crosscut does not.
loadsgf connection/links.sgf
1 disconnect F8 F6
#? [0]
2 disconnect C3 E3
#? [0]
3 disconnect B8 C7
#? [1 (B9|A8|D7|C6)]

# A diagonal with one side taken, and a jump that is peeped at from both sides.
loadsgf connection/diagonal.sgf
4 disconnect C7 D6
#? [1 C6]
5 disconnect D3 F3
#? [1 E3]

# The cutting stone is dead already.
loadsgf connection/caught-cut.sgf
6 disconnect C4 D3
#? [0]

# The cutting stone gets out if it moves first.
loadsgf connection/running-cut.sgf
7 disconnect C4 D3
#? [1 (D5|E5)]

# Under a stone on the third line.
loadsgf connection/under.sgf
8 connect C3 G3
#? [1 (E2|D1|E1|F1)]
9 disconnect C3 G3
#? [1 [DEF][12]]

# Under two stones on the third line.
loadsgf connection/under-two.sgf
10 disconnect C3 F3
#? [1 [DE][12]]

# The wedge into a one-point jump.
loadsgf connection/wedge.sgf
11 disconnect D5 F5
#? [1 E5]

# Two peeps do not cut a bamboo joint.
loadsgf connection/bamboo-joint.sgf
12 disconnect D6 D4
#? [0]

# The cut captures the third stone of the tiger's mouth, or leaves it in atari.
loadsgf connection/false-mouth.sgf
13 disconnect D5 F5
#? [1 E5]
14 connect D5 F5
#? [1 E5]

# The cutting stone can be taken only in a ko.
loadsgf connection/ko.sgf
15 connect D1 E2
#? [2 F1]
16 disconnect D1 E2
#? [1 F1]

# The same ko, the other way round.
loadsgf connection/ko-cut.sgf
17 disconnect D1 E2
#? [2 E1]
18 connect D1 E2
#? [1 E1]

# A strong wall between them.
loadsgf connection/wall.sgf
19 connect D5 F5
#? [0]

# The cutting stones lose the race.
loadsgf connection/race.sgf
20 disconnect D4 E3
#? [0]
