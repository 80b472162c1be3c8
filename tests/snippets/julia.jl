#= REMARK: square roots
   by Newton's method. =#
function zz_root(zz_value, zz_tolerance)
    zz_guess = zz_value / 2
    zz_steps = 0
    while abs(zz_guess^2 - zz_value) > zz_tolerance
        zz_guess = (zz_guess + zz_value / zz_guess) / 2  # REMARK: Newton's step
        zz_steps += 1
    end
    return zz_guess, zz_steps
end

function zz_table(zz_values)
    for zz_value in zz_values
        # REMARK: only real roots
        if zz_value < 0
            println("No root for ", zz_value)
        else
            zz_answer, zz_steps = zz_root(zz_value, 1e-9)
            println(zz_answer, " after ", zz_steps, " steps")
        end
    end
end

zz_table([2.0, 81.0, -4.0])
