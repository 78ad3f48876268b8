package world

// How many of each spot a hall has.
const (
	Contestants = 8
	Seats       = 20
	PodiumSteps = 3
)

// Lobby is a world with the spots of a lobby.
type Lobby struct {
	*World
	Spawn       Spot // faces the characters
	Host        Spot // the character who starts a contest
	GamesHost   Spot // the character who offers free play
	Keeper      Spot // the character for a player's partner, shop and medals
	Leaderboard Spot // bottom centre of floating text, 6 wide and 4 high, facing the reader
	Exit        Spot // the way back to the proxy, facing the visitor
	// FriendsHost is the character for parties, duels and cups. It is nil if the build has no room for one.
	FriendsHost *Spot
	// Booths are the tops of pedestals, each facing the visitor, in the order that the games were given.
	Booths []Spot
	// Play is where a player is put, unseen, for a private board. It has 5
	// blocks clear ahead, 4 to each side and 5 above.
	Play Spot
	// Unplaced are the derived spots that the build had no room for. Booths ends before the first such booth.
	Unplaced []Shortage
}

// Shortage counts the spots of one kind that a build had no room for. Booths apart, they share another's spot.
type Shortage struct {
	Name            string // as in SpotError
	Missing, Wanted int
}

// Hall is a world with the spots of a hall.
type Hall struct {
	*World
	Spawn Spot // where spectators arrive, facing the stage
	Stage Spot // the spotlight, facing the audience
	// Contestants face the audience, and the first 2, 4 or 6 are centred. Each
	// has room for a partner 1.2 blocks to either side, and for a board 4
	// blocks ahead and 5 above.
	Contestants [Contestants]Spot
	Seats       [Seats]Spot       // the audience, left to right as seen from the stage
	Podium      [PodiumSteps]Spot // first place first
	Screen      Spot              // centre of a clear area, facing the audience
	ScreenWidth float64           // of that area, which is three quarters as high
	Unplaced    []Shortage        // the derived spots that the build had no room for
	// Abreast is how many of the first contestants of a schematic's hall have no other before or behind them.
	Abreast int
}
