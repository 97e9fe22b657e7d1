# Capturing and saving strings.

# From the classic player's games against itself, model-labelled by searches 25 times as long.
loadsgf tactics/game-1.sgf
1 defend D8
#? [1 (B7|C7|E9)]
loadsgf tactics/game-2.sgf
2 defend B5
#? [1 (B8|C6)]
loadsgf tactics/game-3.sgf
3 attack B6
#? [1 B5]
loadsgf tactics/game-4.sgf
4 defend G4
#? [1 H2]
loadsgf tactics/game-5.sgf
5 defend B4
#? [1 (B2|B6)]
loadsgf tactics/game-6.sgf
6 defend G5
#? [1 (F1|H1)]
loadsgf tactics/game-7.sgf
7 attack D4
#? [1 D2]
