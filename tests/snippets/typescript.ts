/* REMARK: totals a basket,
   with a bulk discount. */
interface ZzItem {
  zzPrice: number;
  zzQuantity: number;
}

function zzTotal(zzBasket: ZzItem[]): number {
  let zzSum = 0;
  for (const zzItem of zzBasket) {
    const zzCost = zzItem.zzPrice * zzItem.zzQuantity;
    if (zzItem.zzQuantity >= 12) {
      zzSum += zzCost * 0.9; // REMARK: a tenth off
    } else {
      zzSum += zzCost;
    }
  }
  return zzSum;
}

// REMARK: an example order
const zzOrder: ZzItem[] = [
  { zzPrice: 2.5, zzQuantity: 20 },
  { zzPrice: 14, zzQuantity: 1 },
];
console.log("To pay: " + zzTotal(zzOrder).toFixed(2));
