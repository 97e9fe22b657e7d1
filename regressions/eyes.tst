# Eye spaces and their vital points.

# From the classic player's games against itself, model-labelled by searches 25 times as long.
loadsgf eyes/game-1.sgf
1 eval_eye H6
#? [0 1 J5 J5]

# Shapes from the proverbs.
loadsgf eyes/bulky-five.sgf
11 eval_eye B2
#? [1 2 B2 B2]
loadsgf eyes/straight-four.sgf
12 eval_eye C1
#? [2 2]
loadsgf eyes/square-four.sgf
13 eval_eye A1
#? [1 1]
