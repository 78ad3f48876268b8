// Clicks when the bobber goes under, and again when the needle is a third of the way into the green.
module.exports = async player => {
  const biting = () => player.all('fishing_bobber').some(({ owner, biting }) => owner === player.bot.entity.id && biting)
  for (;;) {
    const { from, to } = await player.sees(() => biting() && player.meter())
    player.bot.activateItem()
    await player.sees(() => !biting() || player.meter()?.needle >= from + (to - from) / 3)
    player.bot.activateItem()
    await player.sees(() => !biting())
  }
}
