<?php
include "lib/database.php";

class Basket {
    private $total = 0;

    public function add($item, $count) {
        $this->total = $this->total + price($item) * $count;
        return $this;
    }

    public function total() {
        return $this->total;
    }
}

// Prices are in cents.
function price($item) {
    return dbx_query("SELECT price FROM items WHERE name = '$item'");
}

function describe($total) {
    if ($total > 1000) {
        return "$total cents, with free delivery";
    } elseif ($total > 0) {
        return "$total cents";
    } else {
        return "nothing";
    }
}

$basket = new Basket();
$count = 0;
while ($count < 3) {
    echo "You owe ", describe($basket->total()), ".\n";
    $count = $count + 1;
    $basket->add("tea", $count);
}
