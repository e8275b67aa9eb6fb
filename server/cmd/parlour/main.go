// Parlour is a games room in one program. Run "parlour --help" for its commands.
//
// Each command is a struct in a file of its own. Its Run method may ask for the [streams], and
// for a [context.Context] that ends on SIGINT or SIGTERM.
package main

import "os"

type defaultCommand struct {
	Serve serveCommand `cmd:"" default:"withargs" help:"Serve the games room. This is the default command."`
}

type commands struct {
	defaultCommand

	Play     playCommand     `cmd:"" help:"Play a game in this terminal, with no server."`
	Join     joinCommand     `cmd:"" help:"Take a seat in a room, or watch it, from this terminal."`
	Referee  refereeCommand  `cmd:"" help:"Apply a game's rules to lines of moves, and answer in JSON."`
	Duel     duelCommand     `cmd:"" help:"Play two bots or programs against each other, and print the score."`
	Perft    perftCommand    `cmd:"" help:"Count the sequences of draughts moves from a position."`
	Area     areaCommand     `cmd:"" help:"Add up the areas in a file of figures, and list the largest."`
	PDN      pdnCommand      `cmd:"" name:"pdn" help:"Replay the draughts games of a PDN file."`
	Words    wordsCommand    `cmd:"" help:"Show how a list of words for Hangman is read."`
	Backup   backupCommand   `cmd:"" help:"Copy the database to one file, also while a server runs."`
	Migrate  migrateCommand  `cmd:"" help:"Copy the database into a NATS cluster, for several nodes to serve."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
	Licences licencesCommand `cmd:"" aliases:"licenses" help:"Print the credits and licences of the word lists."`
}

func (commands) Help() string {
	return `Examples:

	parlour
	parlour play mastermind --bot easy
	parlour referee tictactoe size=5 line=4
	parlour version

The exit status is 0 for success, 1 for bad input or a failure, and 2 for bad usage.`
}

func main() {
	os.Exit(run(os.Args[1:], streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}
