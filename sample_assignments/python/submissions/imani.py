import sys

eliminated = []
output = []

def clean(s):
	result = []
	word = ""
	for ch in s + ",":
		if ch == ",":
			result.append(word.strip())
			word = ""
		else:
			word += ch
	return result

def spoiled(b):
	left = cands[:]   # copy!! otherwise it wrecks cands
	while len(b) > 0 and b[0] in left:
		left.remove(b[0])
		b = b[1:]
	return len(b) > 0

def top_pick(b):
	if len(b) == 0:
		return "nobody"
	elif b[0] in eliminated:
		return top_pick(b[1:])
	else:
		return b[0]

def votes_for(cand):
	n = 0
	for b in good:
		if top_pick(b) == cand:
			n += 1
	return n

def do_round():
	# negative so the biggest sorts first
	pairs = [[-votes_for(c), c] for c in cands if not c in eliminated]
	pairs.sort()
	counted = len(good) - votes_for("nobody")
	output.append(f"Round {len(eliminated)+1}")
	for neg, c in pairs:
		pc = format(abs(neg)/counted*100, ".1f")
		output.append(f"  {c}: {abs(neg)} votes ({pc}%)")
	if abs(pairs[0][0]) > counted/2:
		output.append("Winner: " + pairs[0][1])
	else:
		eliminated.append(pairs[-1][1])
		output.append("Eliminated: " + eliminated[-1])
		do_round()

cands = clean(sys.stdin.readline())
good = []
where = 2
s = sys.stdin.readline()
while s:
	if s.strip() == "":
		pass
	elif spoiled(clean(s)):
		output.append(f"Spoiled ballot on line {where}")
	else:
		good.append(clean(s))
	where += 1
	s = sys.stdin.readline()

if good:
	do_round()
else:
	output.append("No valid ballots")
#print(good)
print(*output, sep="\n")
