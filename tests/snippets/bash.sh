# REMARK: reports the files that are too long.
zz_limit=200
zz_long=0

zz_count_lines() {
    local zz_path="$1"
    wc -l < "$zz_path"
}

if [ "$#" -eq 0 ]; then
    echo "Name at least one file" >&2
    exit 2
fi

for zz_file in "$@"; do
    zz_lines=$(zz_count_lines "$zz_file")
    if [ "$zz_lines" -gt "$zz_limit" ]; then
        echo "${zz_file} has ${zz_lines} lines"
        zz_long=$((zz_long + 1)) # REMARK: decides the exit status
    else
        echo "${zz_file} is fine"
    fi
done

echo "Too long: $zz_long"
[ "$zz_long" -eq 0 ]
