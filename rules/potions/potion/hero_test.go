package potion

import "testing"

func TestCopiesOfAHeroAreIndependent(t *testing.T) {
	var hero Hero
	for range 3 { // leaves spare capacity for two appends to fight over
		hero.Drink(OfStrength(1, 1))
	}
	nimble, wise, older := hero, hero, hero
	nimble.Drink(OfAgility(1, 2))
	wise.Drink(OfIntelligence(1, 4))
	older.NextTurn()
	hero.Effects()[0].Strength = 9
	got := [...]Stats{hero.Stats(), nimble.Stats(), wise.Stats(), older.Stats()}
	if want := [...]Stats{{3, 0, 0}, {3, 2, 0}, {3, 0, 4}, {}}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASpentPotionDoesNothing(t *testing.T) {
	var hero Hero
	hero.Drink(OfStrength(0, 5))
	if effects := hero.Effects(); len(effects) > 0 {
		t.Errorf("the hero has %v", effects)
	}
}
