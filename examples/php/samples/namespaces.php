<?php
namespace Store {
    function dbx_query($query) {
        return strtoupper($query);
    }

    function load($key) {
        return dbx_query("load $key");
    }

    class Table {
        protected $name = "table";

        function load($key) {
            return $this->name . ": " . LOAD($key);
        }
    }
}

namespace Cache {
    class Table extends \Store\Table {
        protected $name = "cache";
    }

    // No function of this namespace has the name, so this calls the global one.
    echo load("a"), "\n", \Store\load("b"), "\n";
}

namespace {
    function load($key) {
        return "global $key";
    }

    echo (new Cache\Table)->load("c"), "\n", Store\load("d"), "\n";
}
