/* REMARK: finds the commonest
   words of a text. */
function zzCountWords(zzText) {
  const zzCounts = new Map();
  for (const zzWord of zzText.toLowerCase().split(/\W+/)) {
    if (zzWord.length < 3) {
      continue; // REMARK: short words say little
    }
    zzCounts.set(zzWord, (zzCounts.get(zzWord) ?? 0) + 1);
  }
  return zzCounts;
}

function zzShowTop(zzCounts, zzLimit) {
  // REMARK: the commonest come first
  const zzRanked = [...zzCounts].sort((zzLeft, zzRight) => zzRight[1] - zzLeft[1]);
  for (const [zzWord, zzTimes] of zzRanked.slice(0, zzLimit)) {
    if (zzTimes === 1) {
      console.log(zzWord + " appears once");
    } else {
      console.log(`${zzWord} appears ${zzTimes} times`);
    }
  }
}

zzShowTop(zzCountWords(process.argv.slice(2).join(" ")), 10);
