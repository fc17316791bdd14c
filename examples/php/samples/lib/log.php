<?php
function trace($message) {
    echo "[$message]\n";
}
