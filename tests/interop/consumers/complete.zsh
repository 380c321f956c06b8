# usage: complete.zsh FOLDER WORDS
# Types `walkbake WORDS` and a tab into an interactive zsh that has the completions in FOLDER, and prints what
# the last word became.

zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -u -D; walkbake() { print \"<<\$@[-1]>>\" }"
zpty -w shell "walkbake $2"$'\t'
zpty -r -m shell output $'*<<[-a-z]*>>*'
output=${output##*<<}
print -r -- ${output%%>>*}
zpty -d shell
