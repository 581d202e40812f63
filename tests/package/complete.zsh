# Types each line and a tab into a new zsh, and prints what the line has become.
# usage: zsh complete.zsh FOLDER_OF_COMPLETIONS LINE...
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'tell() { print -r -- "<""<$BUFFER>>"; BUFFER= }; zle -N tell; bindkey "^T" tell; print re""ady'
zpty -r -m shell reply '*ready*'
for line in ${@:2}; do
    zpty -wn shell "$line"$'\t\C-t'
    zpty -r -m shell reply '*<<*>>*'
    print -r -- ${${reply##*<<}%%>>*}
done
zpty -d shell
