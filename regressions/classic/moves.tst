# For `--player classic`: moves that lost games, with the right ones model-labelled by KataGo.

# Fights that the life reader gave up on too soon.
loadsgf race.sgf
1 reg_genmove white
#? [B9]
loadsgf cut.sgf
2 reg_genmove white
#? [D8]
