package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/rules/catalog"
	"github.com/parlour/parlour/web/i18n"
)

// gameArguments are the "GAME [KEY=VALUE…]" of a command that plays a game.
type gameArguments struct {
	Game    string   `arg:"" help:"The game to play."`
	Options []string `arg:"" optional:"" name:"key=value" help:"The game's options."`
}

// resolve returns the game and options that it is known to start with, or a [usageError].
func (a gameArguments) resolve() (*rules.Game, rules.Options, error) {
	game, err := catalog.Games().Find(a.Game)
	if err != nil {
		return nil, nil, usageError{explain("", err)}
	}
	given, err := parseOptions(a.Options)
	if err != nil {
		return nil, nil, usageError{err}
	}
	_, options, err := game.Start(given)
	if err != nil {
		return nil, nil, usageError{explain(game.Name(), err)}
	}
	return game, options, nil
}

func parseOptions(pairs []string) (rules.Options, error) {
	options := rules.Options{}
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("an option is written KEY=VALUE, not %q", pair)
		}
		if _, repeated := options[key]; repeated {
			return nil, fmt.Errorf("the option %q is given twice", key)
		}
		options[key] = value
	}
	return options, nil
}

// explain puts a refusal into English, and leaves any other error as it is.
func explain(game string, err error) error {
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return errors.New(i18n.Match("en").Refusal(game, refusal))
	}
	return err
}

// gamesHelp lists the games with their default options, for a command's help.
func gamesHelp() string {
	var help strings.Builder
	help.WriteString("The games, with their default options:\n")
	for _, game := range catalog.Games() {
		help.WriteString("\n\t" + game.Name())
		for _, option := range game.Options() {
			fmt.Fprintf(&help, " %s=%s", option.Name, option.Default)
		}
	}
	return help.String()
}
