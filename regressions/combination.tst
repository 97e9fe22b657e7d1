# Threats against more strings than their owner can save.

# A double atari.
loadsgf combination/double-atari.sgf
1 attack_either D5 F5
#? [1]
2 defend_both D5 F5
#? [1]
3 combination_attack black
#? [E5]
4 combination_defend black
#? [E6 E5 D4 E4 F4]

# An atari that prepares a double atari, in either order.
loadsgf combination/two-ataris.sgf
5 combination_attack black
#? [(D6|E5)]

# Two strings in atari, far apart.
loadsgf combination/both-in-atari.sgf
6 attack_either C7 G2
#? [1]
7 defend_both C7 G2
#? [0]

# Cutting points, but nothing to win.
loadsgf combination/no-combination.sgf
8 combination_attack black
#? [PASS]
9 combination_defend black
#? [PASS]

# From the classic player's games against itself, model-labelled by searches 25 times as long.
loadsgf combination/game-1.sgf
10 combination_attack black
#? [G5]
loadsgf combination/game-2.sgf
11 combination_attack white
#? [E5]
loadsgf combination/game-3.sgf
12 combination_attack white
#? [E5]
loadsgf combination/game-4.sgf
13 combination_attack black
#? [B7]
