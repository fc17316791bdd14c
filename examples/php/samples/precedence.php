<?php
// Each line prints something else if a parenthesis is lost or misplaced.
function show($value) {
    echo var_export($value, true), "\n";
}

show(10 - (4 - 3) - 2);
show((1 + 2) * 3 % (4 * 5));
show(100 / (10 / 5));
show("sum: " . 1 + 2);
show(("1" . "2") + 3);
show(1 . 2 < 13);
show((3 > 2) > 1);
show((1 == 2) == 0);
show(1 == 2 < 3);
show(!(1 && 0) || 0 && 0);
show((1 || 0) && 0);
show(!0 + 1);
show(!(0 + 1));
show(-(2 + 3) * - -4);

$a = 5;
show(- -$a);
show($a);
show(($a = 1) + 10 . $a);
show(1 + $a = 2 + 3);
show(!$a = $b = 0);
show($a . $b);

if ($a) if ($b) show("inner"); else show("inner else");
if ($a) { if ($b) show("inner"); } else show("outer else");
