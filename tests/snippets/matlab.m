%{
REMARK: finds a root by bisection.
%}
zz_curve = @(zz_x) zz_x.^3 - 2 * zz_x - 5;
[zz_root, zz_steps] = zz_bisect(zz_curve, 2, 3);
fprintf('Root %.6f after %d steps\n', zz_root, zz_steps);

function [zz_middle, zz_count] = zz_bisect(zz_f, zz_low, zz_high)
    % REMARK: the ends must differ in sign
    if zz_f(zz_low) * zz_f(zz_high) > 0
        error('No sign change');
    end
    zz_count = 0;
    zz_middle = zz_low;
    while zz_high - zz_low > 1e-6
        zz_middle = (zz_low + zz_high) / 2;
        if sign(zz_f(zz_middle)) == sign(zz_f(zz_low))
            zz_low = zz_middle; % REMARK: the root is to the right
        else
            zz_high = zz_middle;
        end
        zz_count = zz_count + 1;
    end
    disp('Converged');
end
