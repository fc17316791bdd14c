<?php
include "log.php";

// A stand-in for the dbx extension, which PHP no longer has.
function dbx_query($query) {
    trace($query);
    return 10 * strlen($query);
}
