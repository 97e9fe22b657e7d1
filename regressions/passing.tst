# The opponent has passed too soon, in games of the engine against itself.

# Passing back would leave a territory uncounted.
loadsgf passing/open-edge.sgf
1 reg_genmove black
#? [!PASS]
loadsgf passing/open-top.sgf
2 reg_genmove white
#? [!PASS]

# The upper left is dead, so passing does not win, and D4 is still worth a point.
loadsgf passing/last-dame.sgf
3 reg_genmove white
#? [!PASS]
