# shellcheck shell=bash
# refuses WORDS COMMAND...: the command fails, and says those words. Its output is left in `said`.
refuses() {
    if "${@:2}" >said 2>&1; then
        echo "This should have failed: ${*:2}"
        return 1
    fi
    cat said
    tr -s ' \n' ' ' <said | grep -qF "$1"
}

# run_each KIND FOLDER NAMES [NAME...]: calls KIND_NAME for the given names, or for all NAMES, each
# in a folder of its own. Only what one writes to descriptor 3 is shown, unless it fails.
run_each() {
    local kind=$1 folder=$2 name names start failed=0
    read -ra names <<<"${*:4}"
    ((${#names[@]})) || read -ra names <<<"$3"
    for name in "${names[@]}"; do
        if [[ " $3 " != *" $name "* ]]; then
            echo "There is no $kind called $name. There are: $3" >&2
            return 2
        fi
        mkdir "$folder/$kind-$name"
        start=$SECONDS
        # In a job, because a condition would turn `set -e` off for all that it calls.
        (
            cd "$folder/$kind-$name" || exit
            "${kind}_$name"
        ) 3>&1 >"$folder/$name.log" 2>&1 &
        if wait $!; then
            echo "ok   $name ($((SECONDS - start)) s)"
        else
            tail -n 60 "$folder/$name.log"
            echo "FAIL $name"
            failed=1
        fi
    done
    return $failed
}
