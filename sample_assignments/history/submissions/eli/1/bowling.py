# Each frame waits for the balls that it is still owed.
sheet = []
standing = 10
fresh = True
for token in input().replace("-", "0").split():
    down = standing if token in "X/" else int(token)
    if fresh and len(sheet) != 10:
        sheet.append({"points": 0, "owed": 2, "open": True})
    standing -= down
    for box in sheet:
        if box["owed"] > 0:
            box["points"] += down
            box["owed"] -= 1
    if standing == 0 and sheet[-1]["open"]:
        sheet[-1]["owed"] += 1
    fresh = standing == 0 or not fresh
    if fresh:
        standing = 10
        sheet[-1]["open"] = False

done = [box["points"] for box in sheet if not box["owed"]]
for f in range(1, len(done) + 1):
    print("Frame {}: {}".format(f, sum(done[:f])))
print("Total: {}".format(sum(done)))
