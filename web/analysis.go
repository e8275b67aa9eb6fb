package web

import (
	"net/url"

	"github.com/a-h/templ"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/internal/games"
	"github.com/parlour/parlour/web/internal/pages/analysis"
	"github.com/parlour/parlour/web/internal/pages/position"
)

// RefusalNoAnalysis is the code for a game that has no analysis board, or no page to set up a position.
const RefusalNoAnalysis = analysis.RefusalNoAnalysis

// AnalysisPage is the analysis board, whose moves are all in its query. It calls the engine if the
// query asks for that. Its error is a refusal of the game, or the engine's.
func AnalysisPage(
	v Visit, game *rules.Game, query url.Values, engine func(*rules.Game, rules.Match, int) (rules.Evaluation, error),
) (templ.Component, error) {
	return analysis.Page(v, game, query, engine)
}

// ExportAnalysis returns the analysis in a query in its game's own format. Its error is a refusal of the game.
func ExportAnalysis(game *rules.Game, query url.Values) (*File, error) {
	text, err := analysis.Export(game, query)
	if err != nil {
		return nil, err
	}
	export := games.Board(game.Name()).Export
	return &File{export.Extension, export.MediaType, text}, nil
}

// ReadPosition returns the path to which the form of a [PositionPage] leads, or "" if the query only
// asks for that page. Its error is a refusal of the game, and is [RefusalNoAnalysis] if it has no such page.
func ReadPosition(game *rules.Game, form url.Values) (string, error) {
	if games.Board(game.Name()).Editor == nil {
		return "", rules.Refuse(RefusalNoAnalysis)
	}
	return position.Next(game, form)
}

// PositionPage is the form in which a position is set up by hand, with the reason if it was refused.
func PositionPage(v Visit, game *rules.Game, form url.Values, fault string) templ.Component {
	return position.Page(v, game, form, fault)
}
