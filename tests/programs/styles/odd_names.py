def doit(q, zz, thing, aa, foo, bb):
    if zz < 2:
        return
    w = int(zz / 2)
    stuff = [[aa + w - 1, q + w - 1], [aa + w - 1, q + w], [aa + w, q + w - 1], [aa + w, q + w]]
    idk = 0
    if bb >= aa + w:
        idk = idk + 2
    if foo >= q + w:
        idk = idk + 1
    stuff[idk] = [bb, foo]
    for u in range(4):
        if u != idk:
            thing[stuff[u][0]][stuff[u][1]] = len(board)
    board.append(zz)
    doit(q, w, thing, aa, stuff[0][1], stuff[0][0])
    doit(q + w, w, thing, aa, stuff[1][1], stuff[1][0])
    doit(q, w, thing, aa + w, stuff[2][1], stuff[2][0])
    doit(q + w, w, thing, aa + w, stuff[3][1], stuff[3][0])


board = []
big = pow(2, int(input("n? ")))
temp = input("where? ").split(" ")
print("")
lol = [[0] * big for _ in range(big)]
for one in range(big):
    for two in range(big):
        lol[one][two] = None
lol[int(temp[0])][int(temp[1])] = -1
doit(0, big, lol, 0, int(temp[1]), int(temp[0]))
for one in lol:
    s = ""
    for two in one:
        if 0 <= two < 10:
            s += "0"
        s += str(two) + " "
    print(s.strip())
