<?php
// The parser reads "foo $b" as "foo " . $b . "", which --before shows.
$b = "bar";
$a = "foo $b";

function greet($greeting, $name) {
    echo "$greeting, $name", "\n";
}

$count = 2;
while ($count > 0) {
    if ($count == 1) {
        greet("Goodbye", "" . $a);
    } else {
        greet("Hello", "$b$b");
    }
    $count = $count - 1;
}
