// Plays by the meter, as on Bedrock: clicks when the needle is in the middle of the green.
module.exports = async player => {
  for (;;) {
    const { from, to } = await player.sees(() => player.meter()?.needle === 0 && player.meter())
    await player.sees(() => player.meter().needle >= (from + to) / 2)
    player.bot.activateItem()
  }
}
