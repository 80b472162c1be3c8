import { useState } from "react";

/* REMARK: a row of stars
   that the user can click. */
interface ZzProps {
  zzMost: number;
}

export function ZzRating({ zzMost }: ZzProps) {
  const [zzChosen, zzChoose] = useState<number>(0);
  const zzStars = [];
  for (let zzStar = 1; zzStar <= zzMost; zzStar++) {
    zzStars.push(
      <button key={zzStar} onClick={() => zzChoose(zzStar)}>
        {zzStar <= zzChosen ? "*" : "-"}
      </button>,
    );
  }
  // REMARK: zero means that nothing was clicked
  let zzCaption: string;
  if (zzChosen === 0) {
    zzCaption = "Not rated yet";
  } else {
    zzCaption = `${zzChosen} out of ${zzMost}`; // REMARK: shown on hover
  }
  return <div title={zzCaption}>{zzStars}</div>;
}
