/* REMARK: finds routes
   between towns. */
zz_road(zz_alton, zz_bray, 12).
zz_road(zz_bray, zz_cole, 7).
zz_road(zz_alton, zz_cole, 25).
zz_road(zz_cole, zz_dent, 9).

% REMARK: the roads are one-way, so no route loops
zz_route(Zz_town, Zz_town, [Zz_town], 0).
zz_route(Zz_from, Zz_to, [Zz_from|Zz_rest], Zz_total) :-
    zz_road(Zz_from, Zz_next, Zz_leg),
    zz_route(Zz_next, Zz_to, Zz_rest, Zz_after),
    Zz_total is Zz_leg + Zz_after.

zz_show([]).
zz_show([Zz_length-Zz_path|Zz_others]) :-
    (   Zz_length > 30  % REMARK: too far to cycle
    ->  format("Drive ~w~n", [Zz_path])
    ;   format("Cycle ~w~n", [Zz_path])
    ),
    zz_show(Zz_others).

zz_plan(Zz_from, Zz_to) :-
    findall(Zz_length-Zz_path, zz_route(Zz_from, Zz_to, Zz_path, Zz_length), Zz_all),
    keysort(Zz_all, Zz_sorted),
    zz_show(Zz_sorted).
