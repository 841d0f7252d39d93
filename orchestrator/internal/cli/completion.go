package cli

import (
	"errors"
	"io"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"
)

// The scripts hold their word lists, so that pressing Tab never runs orchestrate.
const bashCompletion = `_orchestrate() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  if [[ $COMP_CWORD -eq 1 ]]; then
    words="{{range .}}{{.Name}} {{end}}--version"
  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
{{- range .}}
      {{.Name}}) words="{{range flags .}}{{.}} {{end}}" ;;
{{- end}}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _orchestrate orchestrate
`

const fishCompletion = `{{range .}}{{$command := .Name -}}
complete -c orchestrate -f -n __fish_use_subcommand -a {{$command}}
{{range .VisibleFlags}}complete -c orchestrate -n '__fish_seen_subcommand_from {{$command}}' -l {{index .Names 0}}
{{end}}{{end}}`

var completionScripts = map[string]string{
	"bash": bashCompletion,
	"zsh":  "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion,
	"fish": fishCompletion,
}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands and flags in your shell",
		ArgsUsage: "bash|zsh|fish",
		Description: `Examples:
   eval "$(orchestrate completion bash)"    in ~/.bashrc
   eval "$(orchestrate completion zsh)"     in ~/.zshrc, after compinit
   orchestrate completion fish | source     in ~/.config/fish/config.fish`,
		Action: func(c *cli.Context) error {
			script, known := completionScripts[strings.ToLower(c.Args().First())]
			if !known || c.NArg() != 1 {
				return errors.New("completion takes the name of one shell: bash, zsh or fish")
			}
			return writeCompletion(c.App.Writer, script, c.App.VisibleCommands())
		},
	}
}

func writeCompletion(w io.Writer, script string, commands []*cli.Command) error {
	parsed := template.Must(template.New("completion").Funcs(template.FuncMap{"flags": longFlags}).Parse(script))
	return parsed.Execute(w, commands)
}
