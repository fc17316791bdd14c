<?php
// This sees the variables of the function that includes it, and calls ahead.
trace(underlined($title));

function underlined($text) {
    return "_{$text}_";
}
