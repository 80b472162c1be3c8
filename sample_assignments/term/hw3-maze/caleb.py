# Author: Caleb Whitford
import fileinput

rows = ["#%s#" % row.strip() for row in fileinput.input()]
width = len(rows[0])
flat = "#" * width + "".join(rows) + "#" * width  # a border saves every bounds check

order = [flat.index("S")]
depth = {order[0]: 0}
for here in order:
    for there in (here - width, here - 1, here + 1, here + width):
        if flat[there] in ".E" and there not in depth:
            depth[there] = depth[here] + 1
            order.append(there)

goal = flat.index("E")
print("Steps: %d" % depth[goal] if goal in depth else "No way out")
