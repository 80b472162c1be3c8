%% REMARK: a process that guards a balance.
-module(zz_bank).
-export([zz_start/0, zz_serve/1]).

zz_serve(Zz_balance) ->
    receive
        {zz_deposit, Zz_amount} ->
            zz_serve(Zz_balance + Zz_amount);
        {zz_withdraw, Zz_amount} ->
            if
                Zz_amount =< Zz_balance ->
                    zz_serve(Zz_balance - Zz_amount);
                true ->
                    io:format("Refused ~p~n", [Zz_amount]), % REMARK: no overdraft
                    zz_serve(Zz_balance)
            end;
        zz_stop ->
            io:format("Closing with ~p~n", [Zz_balance])
    end.

zz_start() ->
    Zz_account = spawn(fun() -> zz_serve(100) end),
    Zz_orders = [{zz_deposit, 40}, {zz_withdraw, 500}, {zz_withdraw, 25}],
    lists:foreach(fun(Zz_order) -> Zz_account ! Zz_order end, Zz_orders),
    Zz_account ! zz_stop.
