(* REMARK: evaluates
   arithmetic expressions. *)
type zz_expr =
  | ZzNumber of int
  | ZzSum of zz_expr * zz_expr
  | ZzProduct of zz_expr * zz_expr

let rec zz_eval zz_tree =
  match zz_tree with
  | ZzNumber zz_value -> zz_value
  | ZzSum (zz_left, zz_right) -> zz_eval zz_left + zz_eval zz_right
  | ZzProduct (zz_left, zz_right) -> zz_eval zz_left * zz_eval zz_right

let zz_formula zz_x =
  ZzSum (ZzProduct (ZzNumber zz_x, ZzNumber zz_x), ZzNumber 41)

let () =
  let zz_evens = ref 0 in (* REMARK: counted as we go *)
  for zz_i = 1 to 10 do
    let zz_result = zz_eval (zz_formula zz_i) in
    if zz_result mod 2 = 0 then
      incr zz_evens
    else
      Printf.printf "%d is odd\n" zz_result
  done;
  print_endline ("Even results: " ^ string_of_int !zz_evens)
