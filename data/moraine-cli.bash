# Completion for moraine-cli. Commands, options and their choices come from its --help.
_moraine_cli() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices

  # Bash makes a word of each "=".
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    choices=$("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help | grep '^  -' | grep -o -- '--[a-z-]*')
  elif [[ $option == --* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help | sed -n "s/^  $option=\([a-z|-]*\) .*/\1/p" | tr '|' ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _moraine_cli moraine-cli
