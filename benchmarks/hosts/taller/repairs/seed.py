from datetime import timedelta
from decimal import Decimal
from itertools import product

from common.seeding import may, people, staff

from .models import Customer, Job, JobPart, Mechanic, Part, Skill, Vehicle

CUSTOMERS = (
    "Pilar Escudero, Ramón Ibáñez, Consuelo Prieto, Julián Barrios, Marta Quintana, Marta Olmedo, Ángel Sanchís, "
    "Rosa Blanco, Fermín Urrutia, Teresa Calvo"
)
TOWNS = ["Getafe", "Leganés", "Móstoles", "Pinto", "Alcorcón"]
CARS = (
    "Seat Ibiza, Seat León, Renault Clio, Renault Kangoo, Toyota Yaris, Ford Focus, Citroën Berlingo, Opel Corsa, "
    "Peugeot Partner"
)
MECHANICS = {
    "Paco Roldán": ["Motor", "Frenos"],
    "Lucía Arenas": ["Electricidad", "Motor", "Climatización"],
    "Sergio Cañas": ["Chapa"],
    "Óscar Benítez": ["Frenos", "Electricidad"],
    "Noelia Pardo": ["Motor"],
    "Hugo Lastra": [],
}
PARTS = ["Filtro", "Bujía", "Batería", "Correa", "Amortiguador", "Alternador", "Radiador", "Retrovisor"]
BRANDS = ["Norvex", "Ibercar", "Duramax", "Kessler"]
FAULTS = [
    "Cambio de aceite",
    "No arranca",
    "Ruido al frenar",
    "Pierde refrigerante",
    "Embrague patina",
    "Golpe lateral",
]


def seed(random, now):
    staff("jefa", superuser=True)
    staff("recepcion", may("view add change", "customer vehicle job") + may("view", "mechanic"))
    paco = staff("paco", may("view change", "job jobpart") + may("view", "vehicle part"))

    today = now.date()
    skills = {name: Skill.objects.create(name=name) for name in sorted({"Tapicería"}.union(*MECHANICS.values()))}
    mechanics = []
    for number, (name, known) in enumerate(MECHANICS.items()):
        hired_on = today - timedelta(days=4000 - 780 * number)
        mechanic = Mechanic.objects.create(
            name=name, hourly_rate=52 - 4 * number, hired_on=hired_on, user=None if number else paco
        )
        mechanic.skills.set(skills[skill] for skill in known)
        mechanics.append(mechanic)

    parts = []
    for number, name in enumerate(map(" ".join, product(PARTS, BRANDS))):
        cost = Decimal(random.randint(400, 18000)) / 100
        part = Part.objects.create(
            code=f"RC{410 + number}",
            name=name,
            cost=cost,
            price=round(cost * random.choice([9, 13, 14, 15, 16, 18]) / 10, 2),
            stock=random.choice([0, *random.sample(range(1, 60), 4)]),
            is_original=number % 3 == 0,
        )
        parts.append(part)

    cars = vehicles(random, today)
    ages = sorted((random.randint(0, random.choice([500, 500, 60, 12])) for _ in range(420)), reverse=True)
    for number, age in enumerate(ages):
        job(random, f"OR-{3001 + number}", today, age, random.choice(cars), mechanics[:5], parts[:-3])


def vehicles(random, today):
    customers = [
        Customer.objects.create(
            first_name=first_name,
            last_name=last_name,
            phone=f"600555{number:03}" if number % 8 != 7 else "",
            town=random.choice(TOWNS),
            discount=random.choice([0, 0, 0, 5, 10, 15]),
            accepts_marketing=number % 3 == 0,
        )
        for number, (first_name, last_name) in enumerate(people(random, CUSTOMERS, 80))
    ]
    cars = []
    for number, owner in enumerate([*customers[:-4], *random.choices(customers[10:-4], k=44)]):
        make, model = random.choice(CARS.split(", ")).split()
        car = Vehicle.objects.create(
            plate=f"{1200 + 61 * number}{['KLM', 'HBT', 'JXD', 'LPR'][number % 4]}",
            owner=owner,
            make=make,
            model=model,
            year=random.randint(2006, 2026),
            fuel=random.choice(["petrol", "diesel", *Vehicle.FUELS]),
            mileage=random.randint(4000, 290000),
            inspection_due=today + timedelta(days=random.randint(-40, 330)) if number % 10 != 9 else None,
        )
        cars.append(car)
    return cars


def job(random, number, today, age, vehicle, mechanics, parts):
    received_on = today - timedelta(days=age)
    status = random.randint(1, 4) if age < 9 else 5
    mechanic = random.choice(mechanics) if status > 1 else None
    hours = Decimal(random.randint(1, 28)) / 2 if mechanic else 0
    used = {part: random.randint(1, 4) for part in random.sample(parts, random.randrange(5))} if mechanic else {}
    total = hours * mechanic.hourly_rate + sum(part.price * count for part, count in used.items()) if mechanic else 0
    created = Job.objects.create(
        number=number,
        vehicle=vehicle,
        fault=random.choice(FAULTS),
        status=status,
        mechanic=mechanic,
        checked_by=random.choice(mechanics[:3]) if status > 3 else None,
        received_on=received_on,
        promised_on=received_on + timedelta(days=random.randint(3, 10)),
        delivered_on=received_on + timedelta(days=random.randint(1, 8)) if status == 5 else None,
        hours=hours,
        estimate=round(int(total or 300) * random.uniform(0.9, 1.4), -1),
        total=total,
        is_paid=status == 5 and random.random() < 0.88,
        under_warranty=random.random() < 0.1,
    )
    JobPart.objects.bulk_create(JobPart(job=created, part=part, quantity=count) for part, count in used.items())
