// Clicks when the bobber goes under, and again when the needle is a third of the way into the green.
module.exports = async player => {
  const biting = () => player.all('fishing_bobber').find(({ owner }) => owner === player.bot.entity.id)?.biting
  for (;;) {
    const { from, to } = await player.sees(() => biting() && player.meter())
    await player.react()
    player.bot.activateItem()
    await player.sees(() => !biting() || player.meter()?.needle >= from + (to - from) / 3)
    player.bot.activateItem()
    await player.sees(() => !biting())
  }
}
