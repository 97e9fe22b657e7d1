# Killing and saving groups.

# From the classic player's games against itself, model-labelled by searches 25 times as long.
loadsgf life/game-1.sgf
1 owl_defend C4
#? [1 B3]
loadsgf life/game-2.sgf
2 owl_defend G5
#? [1 (G1|J2)]
loadsgf life/game-3.sgf
3 owl_attack G6
#? [1 (E1|H5|J5)]
loadsgf life/game-4.sgf
4 owl_attack G5
#? [1 F1]
