module ZzShapes

(* REMARK: the areas
   of some shapes. *)
type ZzShape =
    | ZzCircle of float
    | ZzRectangle of float * float

let zzArea zzShape =
    match zzShape with
    | ZzCircle zzRadius -> System.Math.PI * zzRadius * zzRadius
    | ZzRectangle (zzWidth, zzHeight) -> zzWidth * zzHeight

// REMARK: lengths are in metres
let zzShapes = [ ZzCircle 1.5; ZzRectangle (4.0, 3.5); ZzCircle 0.2 ]

let mutable zzTotal = 0.0

for zzItem in zzShapes do
    let zzSize = zzArea zzItem
    if zzSize < 1.0 then
        printfn "Too small to paint"
    else
        zzTotal <- zzTotal + zzSize // REMARK: one coat

printfn "Area to paint: %.2f" zzTotal
