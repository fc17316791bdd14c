<?php
function show($text) {
    echo bin2hex($text), "\n";
}

show("\n\r\t\v\f\e\\\$\"");
show("\0\1011\x414\xc3\xa9\u{1F600}\u{85}");
show("\q\x\u\'\8\é");
show('\\\'\n$a {$a} ${a} "\\');
show("two
lines ?> // /*");

$a = "A";
$né = "B";
$node = new stdClass;
$node->name = "C";
$node->next = $node;
show("$a$né");
show("$a-> $node->name->x {$node->next->name}[0] {$a}b");
show("\$a $ $1 { $a} \{$a} {\$a} \\$a $$a");
show(-"1" . "$a" . strlen("$a $a") * 2);
?>

