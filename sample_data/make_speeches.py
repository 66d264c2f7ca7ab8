"""Write the fictional speeches.csv and speeches.parquet beside this file."""

import datetime
import random
from pathlib import Path

import pandas as pd

LEFT = """
Working families in Alder County deserve better than another round of budget cuts.
I will raise the minimum wage, because nobody who works full time should live in poverty.
The drug companies post record profits while your mother splits her pills in half.
We will end the tax breaks for big oil and put that money into public transit.
Voting rights are civil rights, and I mean to defend both.
Gun violence is a public health crisis, and we should treat it as one.
Every child should have clean drinking water and a school with no toxic chemicals in it.
A student loan should open a door, and never close one.
They want tax cuts for the wealthiest and cuts to education for everybody else.
If you play by the rules, you have earned a place in the middle class.
Affordable housing and child care are how a town keeps its young people.
Insurance companies should not decide whether you see a doctor.
The climate crisis hits communities of color first, so environmental justice cannot wait.
I will protect workers who stand together for better working conditions.
Nobody is going to privatize Social Security while I have a vote.
We can lower drug prices and stop the price gouging at the pharmacy counter.
"""
RIGHT = """
Small business owners in Alder County are buried in red tape.
I will never raise taxes, because your hard-earned money belongs to you.
Wasteful spending has run up a debt for our children and grandchildren.
We will secure the border and give our Border Patrol agents what they need.
Limited government and the free market built this valley.
Law-abiding citizens have Second Amendment rights, and I mean to defend them.
The death tax takes the land from farmers and ranchers who worked it all their lives.
American energy, from natural gas to nuclear power, is national security.
They want higher taxes to pay for a spending spree that nobody asked for.
Job creators need lower taxes and fewer burdensome regulations.
A balanced budget is what every family here keeps, and the federal government can too.
Federal bureaucrats should not decide what you do with your private property.
I am pro-life, and I believe that parental rights come before big government.
Taxpayer dollars are not a gift, so we will control spending.
Frivolous lawsuits and government overreach are closing shops on Main Street.
Pro-growth tax reform is the surest road to job creation.
"""
PLAIN = """
I grew up two streets from the old cannery, and I still know every porch.
My father drove the night bus for thirty years and never missed a shift.
I think we can agree that the bridge at Miller's Ford has waited long enough.
Of course, no one person can do this alone.
Maybe you came tonight only to get out of the rain, and you are welcome too.
We have to work together, in rural areas and in town.
Our first responders showed us last spring what neighbors are for.
The insiders in the capital have stopped listening to people like you.
I have knocked on four thousand doors since the snow melted. (Applause.)
A teacher in Pine Hollow told me that she buys her own chalk.
It is certainly true that we have had hard years before.
Some of you will disagree with me, and I hope that you will say so.
"""
# Speaker, party, and for each phase the part of the partisan sentences that is from RIGHT.
CAMPAIGNS = (
    ("Marta Lind", "R", {"primary": 0.92, "general": 0.55}),
    ("Tobias Okafor", "D", {"primary": 0.2, "general": 0.2}),
    ("Ines Varga", "D", {"primary": 0.06}),
)
TOWNS = ("Alder Falls", "Pine Hollow", "Miller's Ford", "Eastwick", "Larch Bay", "Norrow")
FIRST_DAY = {"primary": datetime.date(2024, 1, 8), "general": datetime.date(2024, 7, 1)}


def speech(town: str, right_part: float, chance: random.Random) -> str:
    """Four paragraphs, with no sentence twice."""
    left, right, plain = (pool.strip().split("\n") for pool in (LEFT, RIGHT, PLAIN))
    count = sum(chance.random() < right_part for _ in range(12))
    lines = chance.sample(right, count) + chance.sample(left, 12 - count) + chance.sample(plain, 4)
    chance.shuffle(lines)
    paragraphs = [" ".join(lines[first : first + 4]) for first in range(0, len(lines), 4)]
    return "\n\n".join([f"Good evening, {town}! (Applause.)", *paragraphs])


def main() -> None:
    chance = random.Random(0)
    rows = [
        {
            "id": f"{speaker.split()[-1].lower()}-{phase}-{number + 1}",
            "speaker": speaker,
            "party": party,
            "date": str(FIRST_DAY[phase] + datetime.timedelta(11 * number + chance.randrange(7))),
            "phase": phase,
            "title": f"Rally in {town} (fictional)",
            "text": speech(town, right_part, chance),
        }
        for speaker, party, phases in CAMPAIGNS
        for phase, right_part in phases.items()
        for number, town in enumerate(chance.choices(TOWNS, k=10))
    ]
    folder = Path(__file__).parent
    pd.DataFrame(rows).to_csv(folder / "speeches.csv", index=False)
    pd.DataFrame(rows).to_parquet(folder / "speeches.parquet", index=False)


if __name__ == "__main__":
    main()
