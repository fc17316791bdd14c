<?php
function report($title) {
    include "lib/report.php";
}

include "lib/log.php";
report("Stock");
